decant_library(html USES turn)
decant_embed(decant_html ${PROJECT_SOURCE_DIR}/web web_files)
