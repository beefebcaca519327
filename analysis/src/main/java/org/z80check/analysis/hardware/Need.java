package org.z80check.analysis.hardware;

import org.z80check.analysis.result.Caveat;

/**
 * Something that a routine was seen to need of the hardware around it.
 *
 * @param leeway the T-states that it leaves a port, and otherwise 0
 * @param caveat whose reason is a phrase, such as {@code the screen being off}
 */
public record Need(String subject, long leeway, Caveat caveat) {
    /** Whether a machine that meets this meets the other too. */
    public boolean covers(Need other) {
        return subject.equals(other.subject) && leeway <= other.leeway;
    }
}
