/** Internal: help with writing a contract. */
@NullMarked
package org.z80check.lsp.contract;

import org.jspecify.annotations.NullMarked;
