package org.z80check.toolchain;

import java.util.Optional;
import org.eclipse.collections.api.factory.Maps;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.emulator.text.UserFiles;
import org.z80check.toolchain.assembler.Assembler;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.syntax.Limits;

/** Turns a user's files into a program. Input that it cannot use raises {@link InputException}. */
public final class ProgramLoader {
    private ProgramLoader() {}

    public static Program load(LoadRequest request) {
        String name = request.file().toString();
        Optional<Dialect> dialect = request.dialect().map(wanted -> Dialect.named(wanted, Location.of(name)));
        String text = UserFiles.text(request.file(), Limits.SOURCE_BYTES.most(), "a source file");
        return Assembler.assemble(name, text, request.cpu(), dialect, request.constants());
    }

    /** Assembles text that is in no file, in whichever dialect it shows. */
    public static Program assemble(String name, String text, Cpu cpu) {
        return Assembler.assemble(name, text, Optional.of(cpu), Optional.empty(), Maps.immutable.empty());
    }
}
