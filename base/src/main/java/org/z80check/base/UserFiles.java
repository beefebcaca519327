package org.z80check.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.StringUtils;

/** Reads files as people save them, and says clearly why one cannot be read. */
public final class UserFiles {

    public static final char UNDECODED = 0xFFFD;

    private UserFiles() {}

    /** The file's bytes. {@code what} names its role in messages, such as "a contract". */
    public static byte[] bytes(Path file, int limit, String what) {
        Location location = Location.of(file);
        if (Files.isDirectory(file)) {
            throw location.error("this is a folder, not " + what);
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw location.error("too large: the limit for " + what + " is " + limit / 1024 + " KiB");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw location.error("no such file", "Check the path of " + what + ".");
        } catch (IOException e) {
            throw location.error("cannot read it: " + reason(e));
        }
    }

    /** The file's text, with LF line ends and no byte-order mark. */
    public static String text(Path file, int limit, String what) {
        return decode(bytes(file, limit, what), file.toString(), what);
    }

    /** In a file that is not Unicode, such as one in Latin-1, each character outside ASCII becomes U+FFFD. */
    public static String decode(byte[] bytes, String name, String what) {
        String text = new String(bytes, charset(bytes));
        if (text.indexOf(0) >= 0) {
            throw Location.of(name).error("this is a binary file, not " + what);
        }
        // CP/M and DOS editors end a file with Ctrl-Z.
        return StringUtils.stripEnd(text, "\u001a")
                .replaceFirst("^\uFEFF", "")
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }

    /** UTF-8, unless a byte-order mark says UTF-16. */
    public static Charset charset(byte[] bytes) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return Charsets.toCharset(in.getBOMCharsetName(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Java decodes arguments and the working folder by the locale. A name that it could not decode would lead to some
     * other file, or to a new folder that only looks like the user's.
     */
    public static void requireDecoded(String... names) {
        Stream.concat(Stream.of(System.getProperty("user.dir")), Stream.of(names))
                .filter(name -> name.indexOf(UNDECODED) >= 0)
                .findFirst()
                .ifPresent(name -> {
                    throw Location.of(name)
                            .error(
                                    "this name is not in the locale's encoding, "
                                            + System.getProperty("native.encoding"),
                                    "Choose a locale that fits it, as with LC_ALL=C.UTF-8, or rename it.");
                });
    }

    /** Where a path leads, through links. It need not be there yet, nor need its folders. */
    public static Path real(Path file) {
        Path whole = file.toAbsolutePath();
        try {
            return whole.toRealPath();
        } catch (IOException e) {
            Path folder = whole.getParent();
            if (folder == null) {
                return whole;
            }
            Path reached =
                    real(folder).resolve(String.valueOf(whole.getFileName())).normalize();
            return Files.exists(reached) && !reached.equals(whole) ? real(reached) : reached;
        }
    }

    /** Why an operation on a file failed, without the exception's class name. */
    public static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof java.nio.file.FileAlreadyExistsException) {
            return failure.getMessage() + " is in the way";
        }
        return Objects.requireNonNullElse(failure.getMessage(), "an input or output error");
    }
}
