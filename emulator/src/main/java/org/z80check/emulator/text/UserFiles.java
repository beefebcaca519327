package org.z80check.emulator.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads files as people save them, and says clearly why one cannot be read. */
public final class UserFiles {
    private static final char END_OF_FILE_MARK = 0x1A;

    private static final char UNDECODED = 0xFFFD;

    private UserFiles() {}

    /** The file's bytes. {@code what} names its role in messages, such as "a contract". */
    public static byte[] bytes(Path file, int limit, String what) {
        Location location = Location.of(file.toString());
        if (Files.isDirectory(file)) {
            throw new InputException(location, "this is a folder, not " + what);
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new InputException(location, "too large: the limit for " + what + " is " + limit / 1024 + " KiB");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new InputException(location, "no such file", "Check the path of " + what + ".");
        } catch (IOException e) {
            throw new InputException(location, "cannot read it: " + reason(e));
        }
    }

    /** The file's text, with LF line ends and no byte-order mark. */
    public static String text(Path file, int limit, String what) {
        return decode(bytes(file, limit, what), file.toString(), what);
    }

    /** Decodes UTF-16 or UTF-8. Anything else is read as Latin-1, which keeps every byte as it is. */
    public static String decode(byte[] bytes, String name, String what) {
        String text = new String(bytes, charset(bytes));
        if (text.startsWith("\uFEFF")) {
            text = text.substring(1);
        }
        // CP/M and DOS editors end a file with Ctrl-Z.
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == END_OF_FILE_MARK) {
            end--;
        }
        if (text.indexOf(0) >= 0) {
            throw new InputException(Location.of(name), "this is a binary file, not " + what);
        }
        return text.substring(0, end).replace("\r\n", "\n").replace('\r', '\n');
    }

    /** The encoding that {@link #decode} uses for these bytes. */
    public static Charset charset(byte[] bytes) {
        if (bytes.length >= 2 && bytes.length % 2 == 0) {
            if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || isAsciiInWords(bytes, 1)) {
                return StandardCharsets.UTF_16LE;
            }
            if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || isAsciiInWords(bytes, 0)) {
                return StandardCharsets.UTF_16BE;
            }
        }
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            return StandardCharsets.UTF_8;
        } catch (CharacterCodingException e) {
            return StandardCharsets.ISO_8859_1;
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
                    throw new InputException(
                            Location.of(name),
                            "this name is not in the locale's encoding, " + System.getProperty("native.encoding"),
                            "Choose a locale that fits it, as with LC_ALL=C.UTF-8, or rename it.");
                });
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

    private static boolean isAsciiInWords(byte[] bytes, int highByte) {
        int ascii = 0;
        for (int i = 0; i < bytes.length; i += 2) {
            if (bytes[i + highByte] == 0 && bytes[i + 1 - highByte] >= '\t') {
                ascii++;
            }
        }
        return bytes.length >= 8 && ascii * 4 >= bytes.length * 3 / 2;
    }
}
