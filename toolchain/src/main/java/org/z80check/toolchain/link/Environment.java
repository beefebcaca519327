package org.z80check.toolchain.link;

import java.util.Optional;
import java.util.OptionalInt;
import org.z80check.toolchain.syntax.Expr;
import org.z80check.toolchain.syntax.Value;

/** The names and addresses that an {@link Evaluator} may use. */
public interface Environment {
    Optional<Value> definition(Expr.Name name);

    OptionalInt address(int section);

    OptionalInt bank(int section);
}
