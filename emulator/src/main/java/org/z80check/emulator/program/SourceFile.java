package org.z80check.emulator.program;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;

/** A source file under the name that its {@link Location}s use. */
public record SourceFile(String name, ImmutableList<String> lines) {}
