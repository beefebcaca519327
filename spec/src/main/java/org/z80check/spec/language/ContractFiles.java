package org.z80check.spec.language;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.SourceFile;

/**
 * A contract and those that it extends, as far as they can be read.
 *
 * @param texts the youngest first, with any that is built in
 * @param tried each path that was looked at, whether or not a file was there
 */
public record ContractFiles(ImmutableList<SourceFile> texts, ImmutableList<String> tried) {
    /** The {@code editor} has the text of files that are not saved. */
    public static ContractFiles of(String contract, Companions editor) {
        return Lineage.files(contract, editor);
    }
}
