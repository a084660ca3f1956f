// Loads a library and resolves all its symbols, where there is no JDK to do it.
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
  void *library = dlopen(arguments[count - 1], RTLD_NOW);
  if (!library || !dlsym(library, "JNI_OnLoad")) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  return 0;
}
