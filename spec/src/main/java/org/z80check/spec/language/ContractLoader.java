package org.z80check.spec.language;

import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.InputException;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Program;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.eval.Lender;
import org.z80check.spec.language.syntax.Document;

/** Reads a contract, applies the command line's changes, and lowers it. Bad input is an {@link InputException}. */
public final class ContractLoader {
    private ContractLoader() {}

    /** Reads the program that a contract is for. Source may use the {@code constants} where it defines no such name. */
    public interface ProgramReader {
        Program read(Optional<Cpu> cpu, ImmutableMap<String, Long> constants);
    }

    /** With no program, the contract must define all of its names. */
    public static Contract load(ContractRequest request) {
        return new Lowering(Lineage.named(request.contract(), Companions.NONE), request, ProgramConstants.NONE)
                .contract();
    }

    /** A name that the contract does not define is the program's constant. */
    public static Contract load(ContractRequest request, ProgramReader reader) {
        return load(request, Companions.NONE, reader);
    }

    /** The same, with the text that an {@code editor} has in place of some files. */
    public static Contract load(ContractRequest request, Companions editor, ProgramReader reader) {
        List<Document> lineage = Lineage.named(request.contract(), editor);
        Lender lender = new ProgramConstants(() -> new Lowering(lineage, request, ProgramConstants.NONE), reader);
        return new Lowering(lineage, request, lender).contract();
    }

    public static Contract load(ContractRequest request, Program program) {
        return load(request, (cpu, constants) -> program);
    }

    /** The name of a contract, which need not make sense without its program. */
    public static String name(String contract) {
        List<Document> lineage = Lineage.named(contract, Companions.NONE);
        return lineage.get(lineage.size() - 1).name().text();
    }

    /** A contract from text, in place of {@code changes.contract()}. A file that it extends lies beside {@code fileName}. */
    public static Contract parse(String fileName, String text, ContractRequest changes) {
        return new Lowering(Lineage.written(fileName, text), changes, ProgramConstants.NONE).contract();
    }
}
