package reverse;

import host.api.TextPlugin;
import org.apache.commons.lang3.StringUtils;

/** Reverses the letters. */
public final class Reverse implements TextPlugin {
  @Override
  public String apply(String text) {
    return StringUtils.reverse(text);
  }

  @Override
  public String libraryVersion() {
    return StringUtils.class.getPackage().getImplementationVersion();
  }
}
