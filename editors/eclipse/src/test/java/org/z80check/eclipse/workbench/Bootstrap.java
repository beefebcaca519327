package org.z80check.eclipse.workbench;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out Eclipse's jars so that they start. It has no installer profile, so it serves only to install a proper IDE. */
final class Bootstrap {
    /** The bundles that start by themselves, with their start levels. */
    private static final Map<String, Integer> STARTED = Map.of(
            "org.eclipse.equinox.simpleconfigurator", 1,
            "org.eclipse.equinox.common", 2,
            "org.eclipse.equinox.event", 2,
            "org.apache.felix.scr", 2,
            "org.eclipse.core.runtime", 4);

    private final Path home;
    private final List<Bundle> bundles = new ArrayList<>();

    private record Bundle(String name, String version) {
        String file() {
            return name + "_" + version + ".jar";
        }

        String info() {
            String start = name.equals("org.eclipse.osgi")
                    ? "-1,true"
                    : STARTED.getOrDefault(name, 4) + "," + STARTED.containsKey(name);
            return String.join(",", name, version, "plugins/" + file(), start);
        }
    }

    Bootstrap(Path home, Path jars, Path testClasses) throws IOException {
        this.home = home;
        Files.createDirectories(home.resolve("plugins"));
        List<Path> css = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(jars)) {
            for (Path jar : all) {
                String name = jar.getFileName().toString();
                if (name.matches("(batik|xmlgraphics|xml-apis|commons-logging|commons-io).*")) {
                    css.add(jar);
                } else if (name.startsWith("commons-jxpath")) {
                    wrap("org.apache.commons.jxpath", "1.3.0", List.of(jar));
                } else {
                    Files.copy(jar, add(describe(jar)));
                }
            }
        }
        wrap("org.apache.batik.css", "1.17.0", css);
        Jars.driver(add(new Bundle("driver", "1.0.0")), testClasses);
        configure();
    }

    /** A product definition that holds every bundle. */
    String product(String template) {
        return template.replace(
                        "@PLUGINS@",
                        bundles.stream()
                                .map(bundle -> "<plugin id='%s'/>".formatted(bundle.name))
                                .collect(Collectors.joining()))
                .replace(
                        "@STARTS@",
                        STARTED.entrySet().stream()
                                .map(each -> "<plugin id='%s' autoStart='true' startLevel='%d'/>"
                                        .formatted(each.getKey(), each.getValue()))
                                .collect(Collectors.joining()));
    }

    private void configure() throws IOException {
        Path list = home.resolve("configuration/org.eclipse.equinox.simpleconfigurator/bundles.info");
        Files.createDirectories(list.getParent());
        Files.write(
                list,
                Stream.concat(
                                Stream.of("#encoding=UTF-8", "#version=1"),
                                bundles.stream().map(Bundle::info))
                        .toList());
        Files.writeString(home.resolve("configuration/config.ini"), """
                osgi.framework=file:plugins/%s
                osgi.framework.extensions=reference:file:%s
                osgi.bundles=reference:file:%s@1:start
                org.eclipse.equinox.simpleconfigurator.configUrl=file:org.eclipse.equinox.simpleconfigurator/bundles.info
                osgi.bundles.defaultStartLevel=4
                eclipse.p2.data.area=@config.dir/../p2
                """.formatted(
                        file("org.eclipse.osgi"),
                        file("org.eclipse.osgi.compatibility.state"),
                        file("org.eclipse.equinox.simpleconfigurator")));
    }

    private String file(String name) {
        return bundles.stream()
                .filter(bundle -> bundle.name.equals(name))
                .findFirst()
                .orElseThrow()
                .file();
    }

    private void wrap(String name, String version, List<Path> jars) throws IOException {
        Jars.wrap(add(new Bundle(name, version)), name, version, jars);
    }

    private Path add(Bundle bundle) {
        bundles.add(bundle);
        return home.resolve("plugins").resolve(bundle.file());
    }

    private static Bundle describe(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Attributes main = file.getManifest().getMainAttributes();
            return new Bundle(
                    main.getValue("Bundle-SymbolicName").replaceFirst(";.*", "").strip(),
                    main.getValue("Bundle-Version").strip());
        }
    }
}
