package org.z80check.kernel.hardware;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.machine.Device;

/** A device that judges a rule. */
public interface Guarding extends Device {
    ImmutableList<Alarm> alarms();
}
