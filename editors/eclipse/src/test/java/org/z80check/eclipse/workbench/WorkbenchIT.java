package org.z80check.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the zipped update site into Eclipse, where the driver then uses it. Screenshots go to target/screenshots. */
class WorkbenchIT {
    private static final Path TARGET = Path.of(System.getProperty("z80check.target"));
    private static final Path CLASSES = TARGET.resolve("test-classes");

    @Test
    void theInstalledPluginServesAUser(@TempDir Path work) throws Exception {
        Eclipse ide = install(work);
        Path outcome = work.resolve("outcome.txt");
        ide.workbench(
                work,
                List.of(
                        "-Ddriver.outcome=" + outcome,
                        "-Ddriver.screenshots=" + Files.createDirectories(TARGET.resolve("screenshots")),
                        "-Ddriver.game=" + CLASSES.resolve("game"),
                        "-Ddriver.examples=" + Path.of(System.getProperty("z80check.root"), "examples")));

        // Eclipse exits with 0 whatever becomes of the driver.
        String log = Files.readString(ide.log());
        assertThat(outcome).as(log).exists();
        assertThat(Files.readString(outcome)).as(log).isEqualTo("passed");
        assertThat(log).doesNotContain("!ENTRY org.z80check", "at org.z80check", "Unhandled event loop");
    }

    private static Eclipse install(Path work) throws Exception {
        Eclipse installer = new Eclipse(work.resolve("installer"), TARGET.resolve("installer.log"));
        Bootstrap jars = new Bootstrap(installer.home(), TARGET.resolve("eclipse-jars"), CLASSES);
        Path product = Files.writeString(
                work.resolve("ide.product"), jars.product(Files.readString(CLASSES.resolve("ide.product"))));
        URI platform = work.resolve("platform").toUri();
        installer.p2(
                "publisher.FeaturesAndBundlesPublisher",
                "-source",
                installer.home(),
                "-metadataRepository",
                platform,
                "-artifactRepository",
                platform,
                "-publishArtifacts");
        installer.p2(
                "publisher.ProductPublisher",
                "-productFile",
                product,
                "-metadataRepository",
                platform,
                "-artifactRepository",
                platform,
                "-append",
                "-flavor",
                "tooling",
                "-configs",
                "gtk.linux.x86_64");
        Eclipse ide = new Eclipse(work.resolve("my eclipse"), TARGET.resolve("workbench.log"));
        installer.p2(
                "director",
                "-repository",
                platform + ",jar:"
                        + Path.of(System.getProperty("z80check.site")).toUri() + "!/",
                "-installIU",
                "test.ide,org.z80check.feature.feature.group",
                "-destination",
                ide.home(),
                "-profile",
                "test",
                "-profileProperties",
                "org.eclipse.update.install.features=true",
                "-roaming");
        return ide;
    }
}
