package org.z80check.emulator.isa;

import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** Finds a form from its opcode bytes. Every byte sequence has exactly one form. */
final class Decoder {
    private final ImmutableList<Form> forms;
    private final Node root = new Node(0);

    /** The choice that the byte at {@code offset} makes. A form here is what a prefix means when nothing else fits. */
    private static final class Node {
        private final int offset;
        private final @Nullable Form[] forms = new Form[256];
        private final @Nullable Node[] next = new Node[256];

        Node(int offset) {
            this.offset = offset;
        }
    }

    Decoder(ImmutableList<Form> forms) {
        this.forms = forms;
        forms.forEach(this::add);
    }

    ImmutableList<Form> forms() {
        return forms;
    }

    Form decode(IntUnaryOperator memory, int address) {
        Form found = null;
        Node node = root;
        while (node != null) {
            int opcode = memory.applyAsInt((address + node.offset) & 0xFFFF);
            Form form = node.forms[opcode];
            found = form == null ? found : form;
            node = node.next[opcode];
        }
        return Objects.requireNonNull(found, "a gap in the instruction table");
    }

    private void add(Form form) {
        Node node = root;
        int opcode = form.pattern().get(0);
        for (int offset = 1; offset < form.length(); offset++) {
            if (form.pattern().get(offset) != Form.OPERAND) {
                Node next = node.next[opcode];
                if (next == null) {
                    next = new Node(offset);
                    node.next[opcode] = next;
                }
                node = next;
                opcode = form.pattern().get(offset);
            }
        }
        if (node.forms[opcode] != null) {
            throw new IllegalStateException(form + " and " + node.forms[opcode] + " claim one opcode");
        }
        node.forms[opcode] = form;
    }
}
