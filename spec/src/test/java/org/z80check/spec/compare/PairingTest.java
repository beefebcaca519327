package org.z80check.spec.compare;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.Bench;

class PairingTest {
    private static final String CONTRACT = "input x: u8 at cell;;output p: u16 in hl";

    @Test
    void aPointerIsRecognisedInAFindingThatWasNotExplained() {
        Pairing pairing = new Pairing("one", promises("$C000"), promises("$C100"));
        Finding explained = new Bench(pairing.binding()).findings(0).getOnly();
        Finding bare = Finding.withoutReplay(
                pairing.binding().problem(),
                explained.rule(),
                0,
                explained.witness(),
                new Account("", explained.culprit()));

        Pairing relocated = pairing.withPointersIn(Lists.immutable.of(bare)).orElseThrow();

        assertThat(relocated.pointers(Relocation.Target.VARIABLE).castToList()).containsExactly("p");
    }

    private static Promises promises(String address) {
        return new Promises(
                Bench.of(CONTRACT, "ld hl,cell;;ret;;cell: equ " + address).binding());
    }
}
