package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stub's {@code expect} that no call is held to never passes in silence. */
class UncheckedStubTest {
    private static final String PLAYS_FOUR = "ld a,4;;jp play;;alias:;;play:;;ret";

    private final Desk desk;

    UncheckedStubTest(@TempDir Path folder) {
        desk = new Desk(folder);
    }

    private Desk.Ended prove(String contract) throws IOException {
        return desk.run("prove", desk.routine("clobbers a;;" + contract, PLAYS_FOUR));
    }

    @Test
    void anotherNameForItsAddressDoesNotReplaceIt() throws IOException {
        assertThat(prove("stub play expect a = 3;;stub alias").outcome()).contains("would never be checked");
        assertThat(prove("stub alias;;stub play expect a = 3").outcome()).isEqualTo("wrong-call");
    }

    @Test
    void aContractThatChecksNothingElseIsRefused() throws IOException {
        assertThat(prove("stub plya expect a = 3").outcome()).contains("never calls plya, so nothing was checked");
    }

    @Test
    void anyOtherContractGetsAWarning() throws IOException {
        Desk.Ended ended = prove("stub play expect a = 4;;stub plya expect a = 3");
        assertThat(ended.outcome()).isEqualTo("proved");
        assertThat(ended.out()).contains("Warning: ", "never calls plya, so");
    }

    @Test
    void aCallToItsAddressInAnotherBankIsNoCallOfIt() throws IOException {
        String source =
                "SECTION \"a\",ROM0;;routine: jp near;;SECTION \"b\",ROMX[$4000],BANK[1];;near: ret;;SECTION \"c\",ROMX[$4000],BANK[2];;far: ret";
        assertThat(desk.run("prove", desk.routine("allow bank-switching;;stub far expect a = 3", source))
                        .outcome())
                .contains("never calls far");
    }
}
