import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A build step for the command's jar, which makes its classes such as the JVM can keep whole in a class archive.
 *
 * <p>The function types of Eclipse Collections are serializable, so the JVM would generate some 400 lambdas at every start.
 * z80check serializes none, and this makes them plain. Classes for Java 5 have no stack maps, so it would verify them at every start.
 */
public final class ArchivableClasses {
    private static final int MAJOR_VERSION = 6;
    private static final Handle PLAIN = new Handle(
            Opcodes.H_INVOKESTATIC,
            "java/lang/invoke/LambdaMetafactory",
            "metafactory",
            MethodType.methodType(
                            CallSite.class,
                            MethodHandles.Lookup.class,
                            String.class,
                            MethodType.class,
                            MethodType.class,
                            MethodHandle.class,
                            MethodType.class)
                    .toMethodDescriptorString(),
            false);

    private ArchivableClasses() {}

    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
                Stream<Path> files = Files.walk(jar.getPath("/"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                boolean isOld = new ClassReader(bytes).readShort(MAJOR_VERSION) < Opcodes.V1_6;
                boolean hasLambdas = (file.startsWith("/org/z80check") || file.startsWith("/org/eclipse/collections"))
                        && new String(bytes, StandardCharsets.ISO_8859_1).contains("altMetafactory");
                if (isOld || hasLambdas) {
                    ClassWriter writer = new ClassWriter(isOld ? ClassWriter.COMPUTE_FRAMES : 0);
                    new ClassReader(bytes).accept(new Rewriter(writer), 0);
                    Files.write(file, writer.toByteArray());
                }
            }
        }
    }

    private static final class Rewriter extends ClassVisitor {
        Rewriter(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
            super.visit(Math.max(version, Opcodes.V1_7), access, name, signature, parent, interfaces);
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
                @Override
                public void visitInvokeDynamicInsn(String method, String place, Handle factory, Object... arguments) {
                    // After the three plain arguments come the flags, then a count of bridges, which must be none.
                    boolean onlySerializable = factory.getName().equals("altMetafactory")
                            && arguments.length == 5
                            && arguments[4].equals(0);
                    super.visitInvokeDynamicInsn(
                            method,
                            place,
                            onlySerializable ? PLAIN : factory,
                            onlySerializable ? Arrays.copyOf(arguments, 3) : arguments);
                }
            };
        }
    }
}
