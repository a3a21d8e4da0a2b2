# The template and the catalogues are kept current by build-aux/update-pot.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
