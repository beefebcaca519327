package org.z80check.cli;

import java.util.Locale;
import java.util.Objects;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.UserFiles;
import org.z80check.fuzz.jazzer.Campaign;
import org.z80check.proof.decide.Z3Library;
import org.z80check.workflow.job.HeadStart;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code z80check} command, and how it ends. */
@Command(
        name = "z80check",
        description = "Checks that a Z80 or Game Boy routine keeps its contract.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:proved, or passed", "1:failed", "2:unusable input", "3:no answer", "70:a fault in z80check"})
public final class Main {
    static final int UNUSABLE_INPUT = 2;
    private static final int CRASH = 70;
    private static final ImmutableList<Class<?>> COMMANDS = Lists.immutable.of(
            SurveyCommand.class,
            DiffCommand.class,
            CheckCommand.class,
            ProveCommand.class,
            FuzzCommand.class,
            ReplayCommand.class,
            TraceCommand.class,
            CorpusCommand.class,
            CompareCommand.class,
            OptimizeCommand.class,
            ContractsCommand.class,
            InitCommand.class,
            LspCommand.class);

    private final Console console;

    private Main(Console console) {
        this.console = console;
    }

    Console console() {
        return console;
    }

    public static void main(String[] args) {
        if (args.length > 0 && !args[0].startsWith("-")) {
            HeadStart.take();
        }
        Console console = Console.system();
        Signals.onInterrupt(console.stop());
        Z3Library.sweep();
        Campaign.sweep();
        System.exit(run(console, args));
    }

    /** Runs one command, and gives its exit code. */
    public static int run(Console console, String... args) {
        try {
            UserFiles.requireDecoded(args);
            return commandLine(console, args).execute(args);
        } catch (RuntimeException | Error e) {
            return failure(console, e);
        } finally {
            console.flush();
        }
    }

    static CommandLine commandLine(Console console, String... args) {
        CommandLine line = new CommandLine(new Main(console));
        // Reading a command's annotations takes time, so only the one that is asked for is set up.
        ImmutableList<Class<?>> named = COMMANDS.select(command -> args.length > 0
                && command.getSimpleName().toLowerCase(Locale.ROOT).equals(args[0] + "command"));
        (named.isEmpty() ? COMMANDS : named).each(line::addSubcommand);
        return Converters.addTo(line)
                .setOut(console.out())
                .setErr(console.err())
                .setOverwrittenOptionsAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        console.style().colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((problem, given) -> misuse(console, problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> failure(console, problem));
    }

    private static int misuse(Console console, CommandLine.ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        if (command.getParent() == null && !(problem instanceof CommandLine.UnmatchedArgumentException)) {
            command.usage(console.err());
        } else {
            console.error("z80check: " + problem.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(problem, console.err());
            if (problem instanceof CommandLine.UnmatchedArgumentException extra
                    && command.getParseResult().originalArgs().stream().anyMatch(word -> word.endsWith(".contract"))
                    && !extra.isUnknownOption()) {
                console.error("  A contract goes after --contract: `ROUTINE --contract FILE`.");
            }
            console.error("  See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        }
        return UNUSABLE_INPUT;
    }

    private static int failure(Console console, Throwable problem) {
        if (problem instanceof Destinations.Refused refused) {
            return failure(console, refused.reason());
        } else if (problem instanceof InputException input) {
            console.error(input);
            return UNUSABLE_INPUT;
        }
        console.error(
                problem instanceof OutOfMemoryError
                        ? "z80check ran out of memory. Give it more, as with Z80CHECK_JAVA_OPTS=-Xmx4g."
                        : "z80check has crashed. This is a fault in z80check, not in your routine.");
        problem.printStackTrace(console.err());
        return CRASH;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "z80check "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
