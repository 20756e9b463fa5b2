// The package has no types of its own.
declare module "saxen" {
  type Context = () => { line: number };

  export class Parser {
    on(event: "openTag", handle: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: "closeTag", handle: () => void): this;
    on(event: "text" | "cdata", handle: (text: string) => void): this;
    on(event: "error" | "warn", handle: (error: Error, context: Context) => void): this;
    parse(xml: string): void;
  }

  export function decode(text: string): string;
}
