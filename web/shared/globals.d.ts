/** From the embedded vega-embed. */
declare function vegaEmbed(
  container: HTMLElement,
  spec: object,
  options: object,
): Promise<{ view: { toSVG(): Promise<string> } }>;
