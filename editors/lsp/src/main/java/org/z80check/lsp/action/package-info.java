/** Internal: what the user can ask the server to do. */
@NullMarked
package org.z80check.lsp.action;

import org.jspecify.annotations.NullMarked;
