/** Internal: checking a workspace after each edit. */
@NullMarked
package org.z80check.lsp.review;

import org.jspecify.annotations.NullMarked;
