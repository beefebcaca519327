package org.z80check.emulator.program;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;

/** A program that is another one, but for what it overrides. */
public interface ForwardingProgram extends Program {
    Program inner();

    @Override
    default String name() {
        return inner().name();
    }

    @Override
    default Cpu cpu() {
        return inner().cpu();
    }

    @Override
    default Platform platform() {
        return inner().platform();
    }

    @Override
    default boolean isSource() {
        return inner().isSource();
    }

    @Override
    default ImmutableList<FloatingSection> floatingSections() {
        return inner().floatingSections();
    }

    @Override
    default ImmutableSet<String> undefinedNames() {
        return inner().undefinedNames();
    }

    @Override
    default ImmutableSet<String> highPageNames() {
        return inner().highPageNames();
    }

    @Override
    default ImmutableIntSet namedAddresses() {
        return inner().namedAddresses();
    }

    @Override
    default String missingSymbolAdvice() {
        return inner().missingSymbolAdvice();
    }

    @Override
    default ImmutableList<SourceFile> sources() {
        return inner().sources();
    }

    @Override
    default ImmutableMap<String, Location> definitions() {
        return inner().definitions();
    }

    @Override
    default ImmutableList<String> absentFiles() {
        return inner().absentFiles();
    }

    @Override
    default ImmutableList<String> binaries() {
        return inner().binaries();
    }

    @Override
    default ImmutableList<InputException> setAside() {
        return inner().setAside();
    }

    @Override
    default ImmutableList<String> premises() {
        return inner().premises();
    }

    @Override
    default int startsFrom() {
        return inner().startsFrom();
    }

    @Override
    default ImmutableList<String> warnings() {
        return inner().warnings();
    }
}
