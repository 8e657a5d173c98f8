package dev.shadegrown.testkit;

import static com.google.common.truth.Truth.assertThat;

import java.awt.Color;
import java.awt.Window;
import org.junit.jupiter.api.Test;

class XvfbTest {
  @Test
  void aChildsWindowIsInTheScreenshot() {
    try (Xvfb xvfb = new Xvfb(64, 48);
        Command.Running child = xvfb.show(Command.java(Orange.class.getName())).start()) {
      child.awaitOutput("shown");
      assertThat(xvfb.screenshot().getRGB(10, 40)).isEqualTo(0xffff8000);
      assertThat(xvfb.screenshot().getRGB(50, 10)).isEqualTo(0xff000000);
    }
  }

  static final class Orange {
    public static void main(String[] args) {
      Window window = new Window(null);
      window.setBackground(new Color(0xff8000));
      window.setBounds(0, 0, 32, 48);
      window.setVisible(true);
      window.getToolkit().sync();
      System.out.println("shown");
    }
  }
}
