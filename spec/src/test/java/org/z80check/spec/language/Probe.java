package org.z80check.spec.language;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;

/** A contract, and values for its variables. Those not given hold 0, or the nearest value that they can. */
record Probe(Contract contract, Map<String, Long> values) {
    static Probe of(String body) {
        return of(ContractLoader.parse("t.contract", "contract t\n" + body, ContractRequest.of("t")));
    }

    static Probe of(Contract contract) {
        return new Probe(contract, Map.of());
    }

    /** Values on return are named as in {@code after(x)}. */
    Probe with(String name, long value) {
        Map<String, Long> more = new HashMap<>(values);
        more.put(name, value);
        return new Probe(contract, more);
    }

    long value(Expr expr) {
        return new Substitution(each ->
                        Expr.of(values.getOrDefault(each.name(), Math.max(each.min(), Math.min(0, each.max())))))
                .apply(expr)
                .min();
    }

    long wanted(int expectation) {
        return value(contract.model()
                .expectations()
                .get(expectation)
                .expected()
                .orElseThrow()
                .wanted());
    }

    List<String> broken() {
        return contract.model()
                .expectations()
                .reject(each -> value(each.holds()) == 1)
                .collect(Model.Expectation::subject)
                .castToList();
    }

    List<String> faults() {
        return contract.model()
                .faults()
                .select(each -> value(each.happens()) == 1)
                .collect(Model.Fault::problem)
                .castToList();
    }

    Field field(String name) {
        return contract.fields()
                .detectOptional(each -> each.name().equals(name))
                .orElseThrow();
    }

    public boolean admits() {
        return contract().model().requirements().allSatisfy(each -> value(each.holds()) != 0);
    }
}
