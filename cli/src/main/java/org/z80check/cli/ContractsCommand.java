package org.z80check.cli;

import org.jspecify.annotations.Nullable;
import org.z80check.spec.language.Catalogue;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "contracts", description = "Lists the built-in contracts, or prints one.")
final class ContractsCommand extends Subcommand {

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The contract to print.")
    private @Nullable String name;

    @Override
    public Integer call() {
        if (name != null) {
            console().print(Catalogue.text(name));
            return 0;
        }
        int width = Catalogue.names().collectInt(String::length).max();
        for (String each : Catalogue.names()) {
            console()
                    .print(each
                            + " ".repeat(width + 2 - each.length())
                            + ContractLoader.load(ContractRequest.of(each)).description());
        }
        return 0;
    }
}
