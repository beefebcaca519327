package org.z80check.eclipse.workbench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Makes OSGi bundles. */
final class Jars {
    private Jars() {}

    /** A bundle that nests plain jars and exports all that they hold. */
    static void wrap(Path bundle, String name, String version, List<Path> jars) throws IOException {
        Set<String> packages = new TreeSet<>();
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(entry -> entry.endsWith(".class") && entry.startsWith("org/"))
                        .map(entry -> entry.substring(0, entry.lastIndexOf('/')).replace('/', '.'))
                        .forEach(each -> packages.add(
                                each + ";version=" + (each.startsWith("org.w3c.css.sac") ? "1.3.0" : version)));
            }
        }
        Map<String, Path> entries =
                jars.stream().collect(Collectors.toMap(jar -> jar.getFileName().toString(), jar -> jar));
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.putValue("Manifest-Version", "1.0");
        main.putValue("Bundle-ManifestVersion", "2");
        main.putValue("Bundle-SymbolicName", name);
        main.putValue("Bundle-Version", version);
        main.putValue("Bundle-ClassPath", String.join(",", entries.keySet()));
        main.putValue("Export-Package", String.join(",", packages));
        main.putValue("Require-Bundle", "system.bundle");
        write(bundle, manifest, entries);
    }

    /** The bundle that works the workbench from inside. */
    static void driver(Path bundle, Path classes) throws IOException {
        Map<String, Path> entries = new TreeMap<>(Map.of("plugin.xml", classes.resolve("driver/plugin.xml")));
        try (Stream<Path> files = Files.list(classes.resolve("org/z80check/eclipse/workbench/driver"))) {
            files.forEach(file -> entries.put(classes.relativize(file).toString(), file));
        }
        try (InputStream manifest = Files.newInputStream(classes.resolve("driver/META-INF/MANIFEST.MF"))) {
            write(bundle, new Manifest(manifest), entries);
        }
    }

    private static void write(Path bundle, Manifest manifest, Map<String, Path> entries) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(bundle), manifest)) {
            for (Map.Entry<String, Path> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                Files.copy(entry.getValue(), out);
            }
        }
    }
}
