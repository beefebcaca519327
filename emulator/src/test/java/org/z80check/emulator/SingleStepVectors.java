package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;

/** Reads the SingleStepTests suites from the folder that the property {@code z80check.vectors} names. */
public final class SingleStepVectors {
    /** One instruction's state before and after. A port is its address, its value, and 1 if it is written. */
    public record Vector(String name, State before, State after, int cycles, List<int[]> ports) {}

    /** Registers and memory. */
    public record State(Map<Register, Integer> registers, Map<Integer, Integer> ram) {}

    private SingleStepVectors() {}

    /** Skips the calling test if the vectors are absent, unless the folder that should hold them is there. */
    public static List<Path> files(Cpu cpu) throws IOException {
        Path vectors = Path.of(System.getProperty("z80check.vectors", "vectors/none"))
                .toAbsolutePath()
                .normalize();
        assumeTrue(Files.exists(vectors.getParent()), "no test vectors in " + vectors);
        try (Stream<Path> files = Files.list(vectors.resolve(cpu.label()))) {
            List<Path> found = files.filter(file -> file.toString().matches(".*\\.json(\\.gz)?"))
                    .sorted()
                    .toList();
            assertThat(found).as("test vectors in %s", vectors).isNotEmpty();
            return found;
        }
    }

    public static List<Vector> read(Cpu cpu, Path file, int limit) {
        List<Vector> vectors = new ArrayList<>();
        try (InputStream raw = Files.newInputStream(file);
                var reader = new com.google.gson.stream.JsonReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw, StandardCharsets.UTF_8))) {
            reader.beginArray();
            while (reader.hasNext() && vectors.size() < limit) {
                vectors.add(vector(cpu, JsonParser.parseReader(reader).getAsJsonObject()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return vectors;
    }

    /** A trial whose memory holds the vector's RAM and port values. */
    public static Trial trial(Cpu cpu, Vector vector, ImmutableList<Trial.Stage> stages) {
        MemoryMap.Builder memory = new MemoryMap.Builder();
        vector.before().ram().forEach(memory::give);
        vector.after().ram().keySet().forEach(address -> memory.mark(address, MemoryMap.PERMITTED));
        for (int[] port : vector.ports()) {
            int cell = (port[2] == 0 ? MemoryMap.PORTS_IN : MemoryMap.PORTS_OUT) + (port[0] & 0xFF);
            memory.mark(cell, MemoryMap.PERMITTED);
            if (port[2] == 0) {
                memory.give(cell, port[1]);
                memory.mark(cell, MemoryMap.INPUT);
            }
        }
        ImmutableList<Variable> results = cpu.registers().newWith(Register.SP).collect(Register::variable);
        int next = vector.after().registers().get(Register.PC);
        return new Trial(
                cpu, memory.build(), IntObjectMaps.immutable.empty(), stages, next, 100, PlainMonitors.ALL, results);
    }

    private static Vector vector(Cpu cpu, JsonObject json) {
        List<int[]> ports = new ArrayList<>();
        if (json.has("ports")) {
            for (JsonElement element : json.getAsJsonArray("ports")) {
                JsonArray port = element.getAsJsonArray();
                int written = port.get(2).getAsString().equals("w") ? 1 : 0;
                ports.add(new int[] {port.get(0).getAsInt(), port.get(1).getAsInt(), written});
            }
        }
        String name = json.get("name").getAsString();
        // The SM83 suite goes on recording for two machine cycles after HALT or STOP has stopped the CPU.
        int idle = cpu == Cpu.SM83 && (name.startsWith("76 ") || name.startsWith("10 ")) ? 2 : 0;
        int cycles = (json.getAsJsonArray("cycles").size() - idle) * (cpu == Cpu.SM83 ? 4 : 1);
        return new Vector(
                name,
                state(cpu, json.getAsJsonObject("initial")),
                state(cpu, json.getAsJsonObject("final")),
                cycles,
                ports);
    }

    private static State state(Cpu cpu, JsonObject json) {
        Map<Register, Integer> registers = new EnumMap<>(Register.class);
        for (Register register : cpu.registers().newWith(Register.SP).newWith(Register.PC)) {
            if (json.has(register.label())) {
                registers.put(register, json.get(register.label()).getAsInt());
            }
        }
        String order = cpu == Cpu.Z80 ? "cnpxhyzs" : "....chnz";
        for (Register flag : cpu.flags()) {
            registers.put(
                    flag, json.get("f").getAsInt() >> order.indexOf(flag.label().charAt(5)) & 1);
        }
        if (cpu == Cpu.Z80) {
            registers.put(Register.IFF1, json.get("iff1").getAsInt());
            split(registers, json.get("ix"), Register.IXH, Register.IXL);
            split(registers, json.get("iy"), Register.IYH, Register.IYL);
            split(registers, json.get("af_"), Register.SHADOW_A, Register.SHADOW_F);
            split(registers, json.get("bc_"), Register.SHADOW_B, Register.SHADOW_C);
            split(registers, json.get("de_"), Register.SHADOW_D, Register.SHADOW_E);
            split(registers, json.get("hl_"), Register.SHADOW_H, Register.SHADOW_L);
        }
        Map<Integer, Integer> ram = new TreeMap<>();
        for (JsonElement cell : json.getAsJsonArray("ram")) {
            ram.put(
                    cell.getAsJsonArray().get(0).getAsInt(),
                    cell.getAsJsonArray().get(1).getAsInt());
        }
        return new State(registers, ram);
    }

    private static void split(Map<Register, Integer> registers, JsonElement word, Register high, Register low) {
        registers.put(high, word.getAsInt() >> 8);
        registers.put(low, word.getAsInt() & 0xFF);
    }
}
