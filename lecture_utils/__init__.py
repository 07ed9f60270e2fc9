"""The mathematics, pictures, explorers and exercises under the Margins course."""
