package reverse;

import host.api.TextPlugin;
import org.apache.commons.lang3.StringUtils;

/** Reverses the words. */
public final class Reverse implements TextPlugin {
  @Override
  public String apply(String text) {
    return StringUtils.reverseDelimited(text, ' ');
  }

  @Override
  public String libraryVersion() {
    return StringUtils.class.getPackage().getImplementationVersion();
  }
}
