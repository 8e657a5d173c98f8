package dev.shadegrown.runtime.image;

import javax.imageio.metadata.IIOMetadata;
import org.w3c.dom.Element;

/** What one of the JDK's decoders found in a file's headers. */
final class Metadata {
  private final Element root;

  Metadata(IIOMetadata metadata) {
    root = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
  }

  int count(String element) {
    return root.getElementsByTagName(element).getLength();
  }

  String text(String element, String attribute) {
    return ((Element) root.getElementsByTagName(element).item(0)).getAttribute(attribute);
  }

  int number(String element, String attribute) {
    return Integer.parseInt(text(element, attribute));
  }
}
