package org.z80check.spec.language.eval;

import java.util.List;
import java.util.Map;
import org.z80check.emulator.ir.Expr;
import org.z80check.spec.language.geometry.Figure;

/** What an expression stands for. */
public sealed interface Value {
    /** What it is, for messages. */
    String kind();

    record Numeric(Expr expr) implements Value {
        @Override
        public String kind() {
            return "a number";
        }
    }

    record Struct(Map<String, Value> fields) implements Value {
        @Override
        public String kind() {
            return "a record of " + String.join(", ", fields.keySet());
        }
    }

    record Array(List<Value> elements) implements Value {
        @Override
        public String kind() {
            return "an array of " + elements.size();
        }
    }

    /** A named value of an option. {@code among} has the option's values, and is empty for a value's own name. */
    record Choice(String name, List<String> among) implements Value {
        @Override
        public String kind() {
            return "an option's value";
        }
    }

    record Drawn(Figure figure) implements Value {
        @Override
        public String kind() {
            return "a shape";
        }
    }
}
