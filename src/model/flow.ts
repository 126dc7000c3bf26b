import type { Builder, Call, InertInterpolation, MarkerSearch, Replacement, SurvivingSlot } from "./builders.js";
import type { Omission } from "./omissions.js";
import type { ModelTest, Router } from "./routers.js";
import type { TextFact } from "./text-facts.js";

/** What evaluation finds. */
export interface Flow {
  routers: Router[];
  builders: Builder[];
  calls: Call[];
  replacements: Replacement[];
  slots: SurvivingSlot[];
  textFacts: TextFact[];
  omissions: Omission[];
  modelTests: ModelTest[];
  /** Model ids that production code itself names. */
  namedModelIds: string[];
  markerSearches: MarkerSearch[];
  inertInterpolations: InertInterpolation[];
  /** Whether production code imports a template engine, which could fill any slot in double braces. */
  usesTemplateEngine: boolean;
}
