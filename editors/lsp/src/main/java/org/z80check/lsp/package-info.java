/** Internal: the language server, as the protocol sees it. */
@NullMarked
package org.z80check.lsp;

import org.jspecify.annotations.NullMarked;
