package bench;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.Resource;
import io.github.classgraph.ResourceList;
import io.github.classgraph.ScanResult;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;

/** The command line's two questions, put to ClassGraph with no class parsing. */
final class ClassGraphProbe {
  private ClassGraphProbe() {}

  /** Takes a class path, then {@code which NAME} or {@code conflicts}. */
  public static void main(String[] args) throws IOException {
    ClassGraph graph = new ClassGraph().overrideClasspath(args[0]);
    if (args[1].equals("which")) {
      printJarsWith(args[2].replace('.', '/') + ".class", graph);
    } else {
      printConflicts(graph);
    }
  }

  private static void printJarsWith(String path, ClassGraph graph) {
    String folder = path.substring(0, path.lastIndexOf('/'));
    try (ScanResult scan = graph.acceptPathsNonRecursive(folder).scan()) {
      for (Resource copy : scan.getResourcesWithPath(path)) {
        System.out.println(copy.getClasspathElementFile());
      }
    }
  }

  private static void printConflicts(ClassGraph graph) throws IOException {
    try (ScanResult scan = graph.scan()) {
      for (Map.Entry<String, ResourceList> copies :
          scan.getAllResources().classFilesOnly().findDuplicatePaths()) {
        String path = copies.getKey();
        if (!path.endsWith("-info.class") && differ(copies.getValue())) {
          System.out.println(path.substring(0, path.lastIndexOf('.')).replace('/', '.'));
        }
      }
    }
  }

  private static boolean differ(ResourceList copies) throws IOException {
    byte[] winner = copies.get(0).load();
    for (Resource hidden : copies.subList(1, copies.size())) {
      if (!Arrays.equals(winner, hidden.load())) {
        return true;
      }
    }
    return false;
  }
}
