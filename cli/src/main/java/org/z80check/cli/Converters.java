package org.z80check.cli;

import java.time.Duration;
import org.z80check.base.Numerals;
import org.z80check.emulator.isa.Cpu;
import picocli.CommandLine;

/** Reads the values of flags. */
final class Converters {
    private Converters() {}

    static final class ToCpu implements CommandLine.ITypeConverter<Cpu> {
        @Override
        public Cpu convert(String text) {
            return Cpu.named(text)
                    .orElseThrow(() -> new CommandLine.TypeConversionException("`" + text + "` is not " + Cpu.CHOICES));
        }
    }

    static final class ToAddress implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return Numerals.address(text)
                    .orElseThrow(() -> new CommandLine.TypeConversionException(
                            "`" + text + "` is not an address from 0 to 0xFFFF"));
        }
    }

    static final class ToDuration implements CommandLine.ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Numerals.duration(text)
                    .orElseThrow(() -> new CommandLine.TypeConversionException(
                            "`" + text + "` is not a time such as 500ms, 30s, 10m or 2h"));
        }
    }

    static final class ToCount implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            String digits = text.replace("_", "").replace(",", "");
            if (!digits.matches("0*[1-9][0-9]{0,17}")) {
                throw new CommandLine.TypeConversionException("`" + text + "` is not a whole number of at least 1");
            }
            return Long.valueOf(digits);
        }
    }
}
