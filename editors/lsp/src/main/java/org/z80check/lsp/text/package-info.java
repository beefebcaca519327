/** Internal: the text that an editor has open. */
@NullMarked
package org.z80check.lsp.text;

import org.jspecify.annotations.NullMarked;
