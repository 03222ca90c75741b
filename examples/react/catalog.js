import { defineCatalog } from "@json-render/core";
import { schema } from "@json-render/react/schema";
import { z } from "zod";

/**
 * What `decant catalog` prints.
 * @typedef {{ description: string, slots: string[], props: z.core.JSONSchema.JSONSchema }} Printed
 * @typedef {{ components: Record<string, Printed> }} PrintedCatalog
 */

// Zod would otherwise probe for eval, which Decant's Content-Security-Policy forbids.
z.config({ jitless: true });

/** @param {PrintedCatalog} printed */
export function catalogFrom(printed) {
  const components = Object.entries(printed.components).map(([type, component]) => [
    type,
    { ...component, props: z.fromJSONSchema(component.props) },
  ]);
  return defineCatalog(schema, { components: Object.fromEntries(components), actions: {} });
}
