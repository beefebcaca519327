import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;

/**
 * A build step for Z3's jar. Each run that needs the solver unpacks its library, which takes a fifth of a second if
 * that is compressed. This stores it as it is, for the commonest systems.
 */
public final class StoredSolver {
    private static final List<String> LIBRARIES =
            List.of("linux/amd64/libz3.so", "osx/aarch64/libz3.dylib", "windows/amd64/libz3.dll");

    private StoredSolver() {}

    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]), Map.of("noCompression", true))) {
            for (String name : LIBRARIES) {
                Path library = jar.getPath("/com/microsoft/z3", name);
                if (!Files.getAttribute(library, "zip:method").equals(ZipEntry.STORED)) {
                    byte[] bytes = Files.readAllBytes(library);
                    Files.delete(library);
                    Files.write(library, bytes);
                }
            }
        }
    }
}
