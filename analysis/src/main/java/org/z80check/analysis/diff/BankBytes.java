package org.z80check.analysis.diff;

/** Tells which of the changed bytes in some data are the numbers of banks whose contents have moved. Offsets count from {@code start}. */
record BankBytes(Editions editions, Twin start) {

    /** One byte may stand between the two, such as a size or an opcode, if that has not changed. */
    boolean isBesideItsAddress(int offset) {
        return isFarPointer(offset, offset + 1)
                || isFarPointer(offset, offset - 2)
                || (!hasChanged(offset + 1) && isFarPointer(offset, offset + 2))
                || (!hasChanged(offset - 1) && isFarPointer(offset, offset - 3));
    }

    private boolean isFarPointer(int bank, int address) {
        return editions.inBanks(
                        old(bank),
                        editions.old().wordAt(start.old() + address),
                        now(bank),
                        editions.now().wordAt(start.now() + address))
                .isPresent();
    }

    private boolean hasChanged(int offset) {
        return old(offset) != now(offset);
    }

    private int old(int offset) {
        return editions.old().byteAt(start.old() + offset);
    }

    private int now(int offset) {
        return editions.now().byteAt(start.now() + offset);
    }
}
