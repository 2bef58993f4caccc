export const FONT_FAMILY = "Inter, 'Helvetica Neue', 'Segoe UI', Roboto, Arial, sans-serif";

export interface Font {
  size: number;
  weight: number;
}

export type Measure = (text: string, font: Font) => number;
