package org.z80check.spec.binding;

/**
 * Works out expected values that the contract's expressions cannot, and leaves them in slots that its expectations
 * mention. The prover cannot see into it, so a binding that has one is never proved. Threads share one.
 */
public interface ExternalModel {
    /** The slots hold a case's inputs. */
    void fill(long[] slots);
}
