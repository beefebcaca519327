package org.z80check.emulator.ir;

/** What a block's accesses mean when it runs on numbers. */
public interface Bus {
    /** For blocks that only compute. */
    Bus NONE = new Bus() {
        @Override
        public int read(Access.Kind kind, int address) {
            throw new IllegalStateException("a pure block read " + kind);
        }

        @Override
        public void write(Access.Kind kind, int address, int value) {
            throw new IllegalStateException("a pure block wrote " + kind);
        }
    };

    int read(Access.Kind kind, int address);

    void write(Access.Kind kind, int address, int value);
}
