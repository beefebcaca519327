package org.z80check.optimizer.search;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Confines;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Naming;
import org.z80check.optimizer.code.Repertoire;
import org.z80check.optimizer.sift.Example;

/**
 * What all searches of one round share.
 *
 * @param callees the code of each routine that may be inlined
 * @param lessons edits that have paid before, the latest first
 */
public record Terrain(
        Confines confines,
        ImmutableList<Naming> names,
        ImmutableMap<Label, Code> callees,
        ImmutableList<Example> examples,
        ImmutableList<Lesson> lessons) {
    public Terrain withoutLessons() {
        return new Terrain(confines, names, callees, examples, Lists.immutable.empty());
    }

    Repertoire repertoire() {
        return confines.repertoire();
    }
}
