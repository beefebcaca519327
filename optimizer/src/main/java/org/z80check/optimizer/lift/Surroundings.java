package org.z80check.optimizer.lift;

import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Effort;
import org.z80check.kernel.problem.Harness;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Territory;

/** What the analysis knows of a routine with all that it leads to, on every path. */
public record Surroundings(boolean mayUseHardware, boolean mayBeInterruptUnsafe) {
    /** Only some instructions can do what the routine's own do not show. */
    public static boolean matter(Code code) {
        return code.instructions().anySatisfy(each -> namesSp(each.opcode()));
    }

    static boolean namesSp(Opcode opcode) {
        return opcode.form().operands().anySatisfy(operand -> operand.text().contains("sp"));
    }

    public static Surroundings of(Harness harness, Effort effort) {
        Build build = new Build(harness.linked().program());
        int entry = build.position(
                harness.trial().memory().initialBank(harness.entry()), Territory.entryWith(harness, build.sections()));
        return of(Atlas.from(build, entry, effort), entry);
    }

    public static Surroundings of(Atlas atlas, int entry) {
        Traits traits = atlas.traits(entry);
        Usage usage = traits.usage();
        IntPredicate isRegister = atlas.build().hardware()::isRegister;
        boolean usesRegisters = Stream.of(usage.reads(), usage.changes())
                .anyMatch(cells -> Locations.addresses(cells).anySatisfy(isRegister::test));
        return new Surroundings(usage.escapes() || usage.ports().notEmpty() || usesRegisters, traits.suspect());
    }
}
