package org.z80check.toolchain.link;

import java.util.Optional;
import java.util.OptionalInt;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;

/** The names and addresses that an {@link AsmEvaluator} may use. */
public interface AsmEnvironment {
    Optional<AsmValue> definition(AsmExpr.Name name);

    OptionalInt address(int section);

    OptionalInt bank(int section);
}
