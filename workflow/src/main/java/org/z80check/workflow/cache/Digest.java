package org.z80check.workflow.cache;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Monitors;

/** SHA-256 of numbers, words and IR. Each list shows where it ends, so no two sequences give the same bytes. */
final class Digest {

    private static final Variable REGION = Variable.free("any region", 0, 2 * MemoryMap.HELD - 1);

    private final MessageDigest sha = DigestUtils.getSha256Digest();
    private final ByteBuffer pending = ByteBuffer.allocate(1 << 12);

    /** A node is spelled out once, and known by its number after that. */
    private final MutableObjectIntMap<Expr> numbers = ObjectIntMaps.mutable.empty();

    String hex() {
        flush();
        return HexFormat.of().formatHex(sha.digest());
    }

    /** In seven bits to a byte, since most are small. */
    Digest number(long value) {
        if (pending.remaining() <= 2 * Long.BYTES) {
            flush();
        }
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            pending.put((byte) (rest | 0x80));
        }
        pending.put((byte) rest);
        return this;
    }

    Digest flag(boolean value) {
        return number(value ? 1 : 0);
    }

    Digest text(String value) {
        number(value.length());
        value.chars().forEach(this::number);
        return this;
    }

    <T> Digest each(Iterable<T> items, Consumer<T> one) {
        items.forEach(item -> {
            flag(true);
            one.accept(item);
        });
        return flag(false);
    }

    Digest expr(Expr root) {
        Walk.postOrder(root, node -> node.isConstant() || numbers.containsKey(node), node -> {
            if (node instanceof Operation operation) {
                number(3 + operation.operator().ordinal());
                operation.operands().forEach(this::mention);
            } else if (node instanceof Variable variable) {
                number(2)
                        .text(variable.name())
                        .number(variable.slot())
                        .number(node.min())
                        .number(node.max());
            }
            numbers.put(node, numbers.size());
        });
        return mention(root);
    }

    Digest values(Map<Variable, Expr> values) {
        return each(values.entrySet(), each -> expr(each.getKey()).expr(each.getValue()));
    }

    Digest block(Block block) {
        each(
                block.accesses(),
                each -> number(each.kind().ordinal())
                        .expr(each.address())
                        .expr(each.value())
                        .number(each.origin()));
        return assignments(block.assignments());
    }

    Digest behaviour(Behaviour behaviour) {
        return expr(behaviour.condition())
                .block(behaviour.taken().block())
                .block(behaviour.notTaken().block())
                .number(behaviour.flow().ordinal());
    }

    Digest monitors(Monitors monitors) {
        for (Event event : Event.values()) {
            each(monitors.on(event), monitor -> {
                Monitor.Reaction reaction = monitor.at(event, REGION);
                number(monitors.indexOf(monitor))
                        .number(monitor.ending().map(Ending::ordinal).orElse(-1));
                expr(reaction.broken()).assignments(reaction.update());
            });
        }
        return this;
    }

    private Digest assignments(ImmutableList<Assignment> all) {
        return each(all, each -> expr(each.target()).expr(each.value()));
    }

    private Digest mention(Expr node) {
        return node.isConstant() ? number(0).number(node.min()) : number(1).number(numbers.get(node));
    }

    private void flush() {
        sha.update(pending.flip());
        pending.clear();
    }
}
