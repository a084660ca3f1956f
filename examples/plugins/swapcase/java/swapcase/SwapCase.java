package swapcase;

import host.api.TextPlugin;
import org.apache.commons.lang3.StringUtils;

/** Swaps upper and lower case. */
public final class SwapCase implements TextPlugin {
  @Override
  public String apply(String text) {
    return StringUtils.swapCase(text);
  }

  @Override
  public String libraryVersion() {
    return StringUtils.class.getPackage().getImplementationVersion();
  }
}
