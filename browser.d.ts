// For `make lint`: what the pages load beside our scripts, and what browsers have that TypeScript does not list yet.

declare const htmx: any;
declare function gettext(text: string): string;

interface JSON {
  parse(text: string, reviver: (key: string, value: any, context?: { source: string }) => any): any;
  rawJSON(text: string): object;
  isRawJSON?(value: unknown): boolean;
}

/** Named options. Those that a function does not take itself become an element's attributes. */
type Options = Record<string, any>;

// The kind of element that a selector finds, or that an event comes from, is known only to the page's template.
interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}
interface Document {
  getElementById(id: string): any;
}
interface EventTarget {
  closest?(selectors: string): any;
  matches?(selectors: string): boolean;
  readonly dataset?: DOMStringMap;
}
