import SwaggerUI from "swagger-ui-dist/swagger-ui-bundle.js";
import "swagger-ui-dist/swagger-ui.css";
import "./app/docs.css";

interface System {
  React: { createElement(type: unknown, props: object): unknown };
}

/** A Swagger UI plugin that makes long examples focusable and fixes the labels of controls. */
const accessible = ({ React }: System) => ({
  components: {
    PlainTextViewer: ({ className = "", ...props }) =>
      React.createElement("pre", { ...props, className: `microlight ${className}`, tabIndex: 0 }),
  },
  wrapComponents: {
    Button: (Original: unknown) => (props: object) =>
      React.createElement(Original, { ...props, "aria-label": undefined }),
    TextArea: (Original: unknown) => (props: object) =>
      React.createElement(Original, { "aria-label": "Request body", ...props }),
    Select: (Original: unknown) => (props: object) =>
      React.createElement("label", {
        "aria-label": "Value",
        children: React.createElement(Original, props),
      }),
  },
});

SwaggerUI({
  url: "/openapi.json",
  dom_id: "#docs",
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  syntaxHighlight: { activated: false },
  plugins: [accessible],
});
