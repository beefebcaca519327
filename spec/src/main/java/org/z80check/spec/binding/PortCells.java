package org.z80check.spec.binding;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.kernel.hardware.Port;
import org.z80check.kernel.hardware.PortStream;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;

/** Where one layout keeps the variables that live in ports. A port that gives or takes just one byte needs no stream. */
final class PortCells {
    private record Lane(Port port, Access.Kind direction) {}

    private final ImmutableList<PlacedField> fields;
    private final ImmutableList<Port> allowed;
    private final Map<Lane, PortStream.Bytes> streams = new LinkedHashMap<>();

    PortCells(Binding binding, MemoryMap.Builder memory) {
        fields = binding.placedFields().select(placed -> placed.place() instanceof Place.Port);
        allowed = binding.contract()
                .environment()
                .ports()
                .toSortedList()
                .collect(Port::new)
                .toImmutable();
        ImmutableList<Lane> lanes = fields.collect(PortCells::lane).distinct();
        for (Lane lane : lanes) {
            int length = fields.select(placed -> lane(placed).equals(lane))
                    .collectInt(placed -> index(placed) + placed.size())
                    .max();
            // A port's own cell hears the handler, and every high byte.
            boolean shared = binding.contract().machinery().runningHandler().isPresent()
                    || lanes.anySatisfy(other -> other.port.isWide() && other.port.low() == lane.port.low());
            if (length > 1 || shared) {
                streams.put(
                        lane,
                        new PortStream.Bytes(
                                lane.port, lane.direction, memory.addCells(PortStream.Bytes.room(length)), length));
            }
        }
        for (Access.Kind direction : List.of(Access.Kind.IN, Access.Kind.OUT)) {
            permitted(direction).each(port -> memory.mark(ownCell(new Lane(port, direction)), MemoryMap.PERMITTED));
        }
    }

    ImmutableList<PortStream.Bytes> streams() {
        return Lists.immutable.withAll(streams.values());
    }

    ImmutableList<Port> permitted(Access.Kind direction) {
        return fields.collect(PortCells::lane)
                .select(lane -> lane.direction == direction)
                .collect(Lane::port)
                .newWithAll(allowed)
                .distinct();
    }

    ImmutableList<Storage> storage(PlacedField placed) {
        PortStream.Bytes stream = streams.get(lane(placed));
        int first = stream == null ? ownCell(lane(placed)) : stream.first() + index(placed);
        return Lists.immutable.fromStream(
                IntStream.range(first, first + placed.size()).mapToObj(Storage.Cell::new));
    }

    private static int ownCell(Lane lane) {
        return (lane.direction == Access.Kind.OUT ? MemoryMap.PORTS_OUT : MemoryMap.PORTS_IN) + lane.port.low();
    }

    private static Lane lane(PlacedField placed) {
        return new Lane(
                new Port(((Place.Port) placed.place()).number()),
                placed.role() == Role.OUTPUT ? Access.Kind.OUT : Access.Kind.IN);
    }

    private static int index(PlacedField placed) {
        return ((Place.Port) placed.place()).index();
    }
}
