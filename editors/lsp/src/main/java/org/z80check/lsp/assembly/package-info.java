/** Internal: what is shown beside assembly source. */
@NullMarked
package org.z80check.lsp.assembly;

import org.jspecify.annotations.NullMarked;
