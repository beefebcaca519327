package org.z80check.cli;

import java.time.Duration;
import org.z80check.base.Numerals;
import org.z80check.emulator.isa.Cpu;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags. */
final class Converters {
    private Converters() {}

    /** For the command and its workers, which must read the same words. Subcommands must have been added. */
    static CommandLine addTo(CommandLine line) {
        return line.registerConverter(Cpu.class, Converters::cpu)
                .registerConverter(Duration.class, Converters::duration)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static Cpu cpu(String text) {
        return Cpu.named(text).orElseThrow(() -> refusal(text, Cpu.CHOICES));
    }

    private static Duration duration(String text) {
        return Numerals.duration(text).orElseThrow(() -> refusal(text, "a time such as 500ms, 30s, 10m or 2h"));
    }

    static final class ToAddress implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return Numerals.address(text).orElseThrow(() -> refusal(text, "an address from 0 to 0xFFFF"));
        }
    }

    static final class ToCount implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            String digits = text.replace("_", "").replace(",", "");
            if (!digits.matches("0*[1-9][0-9]{0,17}")) {
                throw refusal(text, "a whole number of at least 1");
            }
            return Long.valueOf(digits);
        }
    }

    private static TypeConversionException refusal(String text, String wanted) {
        return new TypeConversionException("`" + text + "` is not " + wanted);
    }
}
