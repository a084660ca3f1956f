package ferroloader.contract;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.support.BytecodeTools;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that reach into the JDK's loaders, as plugins and monitoring agents do. */
class InjectionTest {
  private static final String AGENT =
      """
      import java.lang.instrument.*;
      import org.objectweb.asm.*;

      /** Makes the built-in loaders answer "hook.Injected" with a class of the agent's choice. */
      public class Agent implements ClassFileTransformer {
        public static void premain(String options, Instrumentation instrumentation) throws Exception {
          instrumentation.addTransformer(new Agent(), true);
          instrumentation.retransformClasses(Class.forName(options));
        }

        public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
            java.security.ProtectionDomain domain, byte[] bytes) {
          if (redefined == null) {
            return null;
          }
          ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
          new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
              MethodVisitor code = super.visitMethod(access, name, type, generic, thrown);
              return !name.equals("loadClass") || !type.contains(";Z)") ? code : new MethodVisitor(Opcodes.ASM9, code) {
                public void visitCode() {
                  Label original = new Label();
                  code.visitCode();
                  code.visitLdcInsn("hook.Injected");
                  code.visitVarInsn(Opcodes.ALOAD, 1);
                  code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z", false);
                  code.visitJumpInsn(Opcodes.IFEQ, original);
                  code.visitLdcInsn(Type.getType(java.util.BitSet.class));
                  code.visitInsn(Opcodes.ARETURN);
                  code.visitLabel(original);
                  code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                  code.visitInsn(Opcodes.NOP);
                }
              };
            }
          }, 0);
          return writer.toByteArray();
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"method", "fields"})
  void urlPutIntoTheUcpFieldIsListedAndSearchedInItsTurn(String way) throws IOException {
    for (String name : List.of("first", "injected", "added")) {
      marker(name).addClass(name + ".Only", name).writeTo(folder.resolve(name + ".jar"));
    }
    Jvm jvm =
        Jvm.current()
            .options("--add-opens=java.base/java.net=ALL-UNNAMED")
            .options("--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED");
    assertEquals(
        List.of("true", "injected", "[first, injected]", "[first, injected, added]", "3"),
        sameOutput(jvm, Injecting.class, folder, way));
  }

  static final class Injecting {
    public static void main(String[] arguments) throws Exception {
      Path folder = Path.of(arguments[1]);
      URLClassLoader loader = LoaderKind.valueOf(arguments[0]).on(folder.resolve("first.jar"));
      assertThrows(ClassNotFoundException.class, () -> loader.loadClass("injected.Only"));

      URL url = folder.resolve("injected.jar").toUri().toURL();
      Object ucp = accessible(URLClassLoader.class.getDeclaredField("ucp")).get(loader);
      if (arguments[2].equals("method")) {
        ucp.getClass().getMethod("addURL", URL.class).invoke(ucp, url);
      } else {
        addToFields(ucp, url);
      }
      System.out.println(List.of(loader.getURLs()).contains(url));
      System.out.println(tagOf(loader.loadClass("injected.Only")));
      System.out.println(texts(loader, "r.txt"));

      accessible(URLClassLoader.class.getDeclaredMethod("addURL", URL.class))
          .invoke(loader, folder.resolve("added.jar").toUri().toURL());
      System.out.println(texts(loader, "r.txt"));
      System.out.println(loader.getURLs().length);
    }

    @SuppressWarnings("unchecked")
    private static void addToFields(Object ucp, URL url) throws ReflectiveOperationException {
      for (Field field : ucp.getClass().getDeclaredFields()) {
        if (Set.of("path", "unopenedUrls", "searchPath").contains(field.getName())) {
          ((Collection<URL>) accessible(field).get(ucp)).add(url);
        }
      }
    }

    private static <T extends AccessibleObject> T accessible(T member) {
      member.setAccessible(true);
      return member;
    }
  }

  @Test
  void hookInTheLoadClassOfABuiltInParentIsHonoured() throws IOException {
    Path[] tools = BytecodeTools.classPath();
    String links = Stream.of(tools).map(jar -> "" + jar.toUri()).collect(Collectors.joining(" "));
    Path agent =
        Javac.compile(List.of(tools), AGENT)
            .manifest(
                "Premain-Class: Agent", "Can-Retransform-Classes: true", "Class-Path: " + links)
            .writeTo(folder.resolve("agent.jar"));
    Jvm jvm =
        Jvm.current().options("-javaagent:" + agent + "=jdk.internal.loader.BuiltinClassLoader");
    assertEquals(List.of("BitSet", "BitSet"), sameOutput(jvm, AskingForTheHook.class));
  }

  static final class AskingForTheHook {
    public static void main(String[] arguments) throws Exception {
      for (ClassLoader parent :
          List.of(ClassLoader.getSystemClassLoader(), ClassLoader.getPlatformClassLoader())) {
        ClassLoader loader = LoaderKind.valueOf(arguments[0]).under(parent);
        System.out.println(loader.loadClass("hook.Injected").getSimpleName());
      }
    }
  }
}
