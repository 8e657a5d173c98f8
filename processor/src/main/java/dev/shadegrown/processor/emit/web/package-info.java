/**
 * The web export: ES modules, their TypeScript declarations and a page. Depends on {@code
 * emit.reflection}, {@code layout} and {@code ir}. All that is the same for every shader is in the
 * JavaScript, HTML and CSS resources of this package.
 */
@NullMarked
package dev.shadegrown.processor.emit.web;

import org.jspecify.annotations.NullMarked;
