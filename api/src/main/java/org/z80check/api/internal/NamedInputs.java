package org.z80check.api.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.z80check.api.Inputs;
import org.z80check.api.UnusableInputException;
import org.z80check.corpus.NamedCase;
import org.z80check.corpus.TypedCase;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.spec.binding.Binding;

/** A case by name. The binding serves only to check the names that are given to {@link #with}. */
public final class NamedInputs implements Inputs {
    private final Binding binding;
    private final NamedCase named;

    NamedInputs(Binding binding, NamedCase named) {
        this.binding = binding;
        this.named = named;
    }

    public static Inputs of(Binding binding, Case given) {
        return new NamedInputs(binding, NamedCase.of(binding, given));
    }

    NamedCase named() {
        return named;
    }

    @Override
    public long get(String name) {
        return named.inputs()
                .detectOptional(each -> each.name().equals(name))
                .orElseThrow(() -> Errors.unknown("input", name, named.inputs().collect(NamedValue::name)))
                .value();
    }

    @Override
    public Inputs with(String name, long value) {
        NamedCase typed = Errors.translating(() -> TypedCase.parse(binding, List.of(name + "=" + value)));
        binding.contract()
                .inputs()
                .detectOptional(field -> field.name().equals(name))
                .flatMap(binding::fixed)
                .filter(fixed -> !fixed.is(value))
                .ifPresent(fixed -> {
                    throw new UnusableInputException(
                            "the program fixes `" + name + "` at " + fixed.min()
                                    + ". Add `vary` to the contract to try other values.",
                            null);
                });
        return new NamedInputs(
                binding,
                new NamedCase(
                        named.inputs().collect(each -> each.name().equals(name) ? new NamedValue(name, value) : each),
                        named.layout(),
                        name.equals("garbage") ? typed.seed() : named.seed(),
                        named.garbage().reject(each -> each.name().equals(name)).newWithAll(typed.garbage())));
    }

    @Override
    public Map<String, Long> asMap() {
        Map<String, Long> values = new LinkedHashMap<>();
        named.inputs().each(each -> values.put(each.name(), each.value()));
        return Collections.unmodifiableMap(values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamedInputs that && that.named.equals(named);
    }

    @Override
    public int hashCode() {
        return named.hashCode();
    }

    @Override
    public String toString() {
        return named.words();
    }
}
