#include "mesa.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <GL/glext.h>

typedef struct {
    float position[3], uv[2];
} Vertex;

typedef struct {
    const ClvMaterial *material;
    GLuint texture;
    bool has_holes;
    uint32_t first, count; /* its run of the indices */
} Batch;

struct ClvTestMesa {
    OSMesaContext context;
    uint32_t window; /* one pixel: the picture goes to a framebuffer object, which is not copied */
    int width, height;
    ClvVec3 origin;
    CLV_ARRAY(Batch) batches;
};

static void add_framebuffer(int width, int height)
{
    GLuint framebuffer, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    g_assert_cmpuint(glCheckFramebufferStatus(GL_FRAMEBUFFER), ==, GL_FRAMEBUFFER_COMPLETE);
    glViewport(0, 0, width, height);
}

/* Only the largest level is Cleave's; Mesa makes the rest. */
static void add_texture(Batch *batch)
{
    const ClvMipmaps *mipmaps = clv_texture_mipmaps(batch->material->texture);
    const ClvMipLevel *level = &mipmaps->levels[0];
    g_autofree uint32_t *texels = g_new(uint32_t, (size_t)level->width * level->height);
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
            texels[(size_t)y * level->width + x] = clv_mip_texel(level, x, y);
    batch->has_holes = mipmaps->has_holes && batch->material->finish == CLV_FINISH_CUTOUT;
    glGenTextures(1, &batch->texture);
    glBindTexture(GL_TEXTURE_2D, batch->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, level->width, level->height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

static void add_vertices(const ClvTestMesa *mesa, const ClvSurfaces *surfaces)
{
    g_autofree Vertex *vertices = g_new0(Vertex, surfaces->polygons.points.count + 1);
    for (uint32_t face = 0; face < surfaces->faces.count; face++) {
        const ClvPolygon *polygon = &surfaces->polygons.list.at[face];
        for (uint32_t i = polygon->first; i < polygon->first + polygon->count; i++) {
            const ClvVec3 point = surfaces->polygons.points.at[i];
            const ClvVec3 relative = clv_sub(point, mesa->origin);
            const ClvVec2 uv = clv_uv_at(&surfaces->faces.at[face].uv, point);
            vertices[i] = (Vertex){{(float)relative.x, (float)relative.y, (float)relative.z},
                                   {(float)uv.x, (float)uv.y}};
        }
    }
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(surfaces->polygons.points.count * sizeof(Vertex)),
                 vertices, GL_STATIC_DRAW);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), (void *)offsetof(Vertex, position));
    glTexCoordPointer(2, GL_FLOAT, sizeof(Vertex), (void *)offsetof(Vertex, uv));
}

static void add_batches(ClvTestMesa *mesa, const ClvSurfaces *surfaces)
{
    CLV_AUTO_ARRAY ClvIndices indices = {};
    for (uint32_t material = 0; material < surfaces->materials.count; material++) {
        Batch batch = {.material = surfaces->materials.at[material], .first = indices.count};
        for (uint32_t face = 0; face < surfaces->faces.count; face++) {
            const ClvPolygon *polygon = &surfaces->polygons.list.at[face];
            if (surfaces->faces.at[face].material != material)
                continue;
            for (uint32_t i = polygon->first + 2; i < polygon->first + polygon->count; i++)
                clv_array_append(&indices, ((uint32_t[]){polygon->first, i - 1, i}), 3);
        }
        batch.count = indices.count - batch.first;
        if (batch.count == 0)
            continue;
        if (batch.material->texture)
            add_texture(&batch);
        clv_array_push(&mesa->batches, batch);
    }
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(indices.count * sizeof(uint32_t)),
                 indices.at, GL_STATIC_DRAW);
}

ClvTestMesa *clv_test_mesa_new(const ClvWorld *world, int width, int height, int threads)
{
    g_autofree char *count = g_strdup_printf("%d", clv_job_threads(&(ClvJob){.threads = threads}));
    g_setenv("LP_NUM_THREADS", count, true);
    ClvTestMesa *mesa = g_new(ClvTestMesa, 1);
    *mesa = (ClvTestMesa){
        .context = OSMesaCreateContextExt(OSMESA_BGRA, 0, 0, 0, nullptr),
        .width = width,
        .height = height,
        .origin = world->bsp->origin,
    };
    g_assert_true(OSMesaMakeCurrent(mesa->context, &mesa->window, GL_UNSIGNED_BYTE, 1, 1));
    add_framebuffer(width, height);
    add_vertices(mesa, &world->surfaces);
    add_batches(mesa, &world->surfaces);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glAlphaFunc(GL_GEQUAL, 0.5F);
    g_assert_cmpuint(glGetError(), ==, GL_NO_ERROR);
    return mesa;
}

void clv_test_mesa_free(ClvTestMesa *mesa)
{
    OSMesaDestroyContext(mesa->context);
    clv_array_clear(&mesa->batches);
    g_free(mesa);
}

const char *clv_test_mesa_name(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

static void set_camera(const ClvTestMesa *mesa, const ClvCamera *camera)
{
    const bool ortho = camera->ortho_height > 0;
    const double top =
        ortho ? camera->ortho_height / 2 : camera->near * tan(clv_radians(camera->fov / 2));
    const double right = top * mesa->width / mesa->height;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    (ortho ? glOrtho : glFrustum)(-right, right, -top, top, camera->near, camera->far);

    const ClvVec3 shift = clv_sub(mesa->origin, camera->pose.position);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotated(-90 - camera->pose.pitch, 1, 0, 0);
    glRotated(90 - camera->pose.yaw, 0, 0, 1);
    glTranslated(shift.x, shift.y, shift.z);
}

static void set_enabled(GLenum feature, bool enabled)
{
    (enabled ? glEnable : glDisable)(feature);
}

void clv_test_mesa_draw(const ClvTestMesa *mesa, const ClvRenderOptions *options)
{
    const uint32_t back = options->background;
    glClearColor((float)(back >> 16 & 255) / 255, (float)(back >> 8 & 255) / 255,
                 (float)(back & 255) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_camera(mesa, &options->camera);
    CLV_EACH(batch, &mesa->batches) {
        const ClvVec3 color = batch->material->color;
        set_enabled(GL_TEXTURE_2D, batch->texture != 0);
        set_enabled(GL_ALPHA_TEST, batch->has_holes);
        set_enabled(GL_CULL_FACE, !batch->material->two_sided);
        glBindTexture(GL_TEXTURE_2D, batch->texture);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
                  clv_equal(color, clv_vec3(1, 1, 1)) ? GL_REPLACE : GL_MODULATE);
        glColor3dv(color.at);
        glDrawElements(GL_TRIANGLES, (GLsizei)batch->count, GL_UNSIGNED_INT,
                       (void *)(batch->first * sizeof(uint32_t)));
    }
    glFinish();
}

ClvFrame clv_test_mesa_read(const ClvTestMesa *mesa)
{
    const ClvFrame frame = clv_frame_new(mesa->width, mesa->height);
    for (int y = 0; y < frame.height; y++)
        glReadPixels(0, frame.height - 1 - y, frame.width, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                     frame.pixels + (size_t)y * frame.stride);
    return frame;
}
